// The text is KEY=VALUE items with commas between, and %XX for any unusual byte of a value.
#include "hosts/exec/settings.h"

#include "hosts/exec/events.h"

#include <ctype.h>
#include <inttypes.h>

void positions_add_rules(Positions *positions, Arena *arena, const char *rules) {
    if (!positions->count)
        arena_push(arena, positions, (Position){POSITION_START});
    arena_push(arena, &vec_last(positions).rules, rules);
}

const char *position_kind_name(PositionKind kind) {
    static const char *const names[POSITION_KIND_COUNT] = {"start", "before", "against", "instead",
                                                           "after"};
    return names[kind];
}

bool position_is_at(const Position *position, const char *pass, uint64_t occurrence) {
    const char *wanted = position->pass ? position->pass : PIPELINE;
    if (!string_starts_with(wanted, pass))
        return false;
    const char *rest = wanted + strlen(pass);
    if (*rest != '#')
        return !*rest;
    char *end;
    uint64_t number = strtoull(rest + 1, &end, 10);
    return isdigit((unsigned char)rest[1]) && !*end && (!occurrence || number == occurrence);
}

typedef enum ItemKind { SWITCH, WORD, WORDS, NUMBER } ItemKind;

#define AT(field) offsetof(ExecSettings, field)

static const struct Item {
    const char *key;
    ItemKind kind;
    size_t offset;
} items[] = {
    {"folder", WORD, AT(setup.start)},
    {"data", WORD, AT(data)},
    {"I", WORDS, AT(setup.folders)},
    {"D", WORDS, AT(setup.defines)},
    {"only", WORDS, AT(setup.only)},
    {"skip", WORDS, AT(setup.skip)},
    {"platform", WORD, AT(setup.platform)},
    {"fuel", NUMBER, AT(setup.fuel)},
    {"max-rewrites", NUMBER, AT(setup.max_rewrites)},
    {"lua-memory", NUMBER, AT(setup.lua_memory)},
    {"lua-instructions", NUMBER, AT(setup.lua_instructions)},
    {"keep-dead", SWITCH, AT(setup.keep_dead)},
    {"no-verify", SWITCH, AT(setup.no_verify)},
    {"dump", WORD, AT(dump)},
    {"remarks", WORD, AT(remarks)},
    {"diff", SWITCH, AT(diff)},
    {"stats", SWITCH, AT(stats)},
    {"trace", SWITCH, AT(trace)},
    {"json", SWITCH, AT(json)},
    {"output-color", SWITCH, AT(output_has_color)},
    {"message-color", SWITCH, AT(messages_have_color)},
    {"identity", NUMBER, AT(identity)},
    {"fuelled-module", NUMBER, AT(fuelled_module)},
    {"culprit-among", NUMBER, AT(culprit_among)},
};

static const ExecSettings defaults = {.setup.fuel = UNLIMITED_FUEL};

static void add_item(Text *out, const char *key, const char *value) {
    text_printf(out, "%s%s=", out->length ? "," : "", key);
    for (const unsigned char *at = (const unsigned char *)value; *at; at++)
        text_printf(out, *at < 128 && (isalnum(*at) || strchr("/._-+=", *at)) ? "%c" : "%%%02X",
                    *at);
}

static void add_items(Text *out, const char *key, const Strings *values) {
    for (size_t i = 0; i < values->count; i++)
        add_item(out, key, values->items[i]);
}

const char *exec_settings_encode(const ExecSettings *settings, Arena *arena) {
    Text out = {0};
    for (const struct Item *item = items; item < items + COUNT_OF(items); item++) {
        const void *field = (const char *)settings + item->offset;
        const void *fallback = (const char *)&defaults + item->offset;
        if (item->kind == SWITCH && *(const bool *)field)
            add_item(&out, item->key, "1");
        else if (item->kind == WORD && *(const char *const *)field)
            add_item(&out, item->key, *(const char *const *)field);
        else if (item->kind == WORDS)
            add_items(&out, item->key, field);
        else if (item->kind == NUMBER && *(const uint64_t *)field != *(const uint64_t *)fallback)
            add_item(&out, item->key, arena_printf(arena, "%" PRIu64, *(const uint64_t *)field));
    }
    for (size_t i = 0; i < settings->positions.count; i++) {
        const Position *position = &settings->positions.items[i];
        if (position->pass)
            add_item(&out, position_kind_name(position->kind), position->pass);
        add_items(&out, "r", &position->rules);
    }
    return text_move_to(arena, &out);
}

static void unescape(char *value) {
    for (const char *at = value; (*value = *at); value++, at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *value = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
    }
}

static bool store(ExecSettings *settings, Arena *arena, const char *key, const char *value) {
    if (string_is(key, "r")) {
        positions_add_rules(&settings->positions, arena, value);
        return true;
    }
    for (PositionKind kind = POSITION_BEFORE; kind < POSITION_KIND_COUNT; kind++) {
        if (string_is(key, position_kind_name(kind))) {
            arena_push(arena, &settings->positions, (Position){kind, value});
            return true;
        }
    }
    for (const struct Item *item = items; item < items + COUNT_OF(items); item++) {
        if (!string_is(key, item->key))
            continue;
        void *field = (char *)settings + item->offset;
        char *end = "";
        switch (item->kind) {
        case SWITCH: *(bool *)field = true; return string_is(value, "1");
        case WORD: *(const char **)field = value; break;
        case WORDS: arena_push(arena, (Strings *)field, value); break;
        case NUMBER: *(uint64_t *)field = strtoull(value, &end, 10); break;
        }
        return *value && !*end;
    }
    return false;
}

bool exec_settings_decode(const char *text, ExecSettings *settings, Arena *arena,
                          Diagnostics *diagnostics) {
    *settings = defaults;
    for (char *rest = arena_strdup(arena, text), *value; (value = strsep(&rest, ","));) {
        const char *key = strsep(&value, "=");
        if (value)
            unescape(value);
        if (!value || !store(settings, arena, key, value)) {
            report(diagnostics, SEVERITY_ERROR, NO_SPAN, "'llrw exec --print-env' gives its value",
                   "llrw " LLRW_VERSION " cannot read the item '%s' of " SETTINGS_VARIABLE, key);
            return false;
        }
    }
    return true;
}

bool position_start(const ExecSettings *settings, const Position *position, Session *session,
                    Reporter *reporter, Diagnostics *diagnostics) {
    session_init(session, diagnostics);
    session_set_up(session, &settings->setup);
    session->search.data = settings->data;
    session->scripting.position = position_kind_name(position->kind);
    session->scripting.pass = position->pass;
    session->scripting.sources = &session->script_sources;
    session->scripting.shares_settings = true;
    reporter_listen(reporter, session, settings->trace);
    bool ok = true;
    for (size_t i = 0; i < position->rules.count; i++)
        ok &= session_load(session, position->rules.items[i]);
    return ok && session_prepare(session);
}
