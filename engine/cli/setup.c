// From the options and the environment to a session.
#include "cli/cli.h"
#include "cli/heap.h"

static void print_for_script(void *self, Slice text) {
    Cli *cli = self;
    if (cli->options.json)
        tell_json(json_pack("{ss so}", "kind", "print", "message",
                            json_slice((Slice){text.bytes, text.length - 1})));
    else
        tell(text);
}

static void keep_remark(void *self, const Remark *remark) {
    Cli *cli = self;
    if (cli->options.remarks || cli->options.json) {
        json_t *json =
            json_pack("{so so so sO so}", "rule", json_text(remark->rule), "function",
                      json_slice(remark->function), "message", json_slice(remark->message), "data",
                      remark->data, "input", json_text(cli->input));
        if (cli->options.remarks) {
            json_add_line(json, &cli->remarks);
        } else {
            json_object_set_new(json, "kind", json_string("remark"));
            tell_json(json);
        }
        return;
    }
    Text line = {0};
    text_printf(&line, "%s: remark: ", cli->input ? cli->input : "llrw");
    if (remark->function.bytes)
        text_printf(&line, "in @%.*s: ", SLICE_ARGS(remark->function));
    text_printf(&line, "%.*s [%s]\n", SLICE_ARGS(remark->message), remark->rule);
    tell(text_slice(&line));
    text_free(&line);
}

bool start_session(Cli *cli, Session *session, const Strings *rules) {
    const Options *options = &cli->options;
    session_init(session, &cli->diagnostics);
    for (size_t i = 0; i < options->folders.count; i++)
        arena_push(&session->arena, &session->search.folders, options->folders.items[i]);
    session_find_data(session,
                      path_directory(&cli->arena, path_directory(&cli->arena, cli->executable)));

    ScriptSettings *scripting = &session->scripting;
    scripting->platform = options->platform;
    scripting->wants_remarks = options->remarks != NULL;
    scripting->receiver = cli;
    scripting->print = print_for_script;
    scripting->remark = keep_remark;
    if (options->lua_memory)
        scripting->memory_mib =
            options->lua_memory < SIZE_MAX >> 21 ? options->lua_memory : SIZE_MAX >> 21;
    if (options->lua_instructions)
        scripting->instructions = options->lua_instructions;
    for (size_t i = 0; i < options->defines.count; i++)
        session_define(session, options->defines.items[i]);

    session->settings =
        (RunSettings){options->fuel,      options->max_rewrites, options->only,  options->skip,
                      options->keep_dead, options->no_verify,    .receiver = cli};
    bool ok = true;
    for (size_t i = 0; i < rules->count; i++) {
        heap_expect_rules(rules->items[i]);
        ok &= session_load(session, rules->items[i]);
        const Source *source = ok ? vec_last(&session->selected)->source : NULL;
        if (source && source->text && path_is_file(rules->items[i]) &&
            !path_is_regular(rules->items[i]))
            arena_push(&cli->arena, &cli->piped_rules,
                       (PipedRules){rules->items[i], {source->text, source->length}});
    }
    return ok;
}
