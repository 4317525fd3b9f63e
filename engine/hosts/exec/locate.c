#include "hosts/exec/locate.h"

#include "hosts/exec/events.h"

#include <dirent.h>
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUOTED(name) #name
#define NAME_OF(macro) QUOTED(macro)

Dlopen *real_dlopen(void) {
    return (Dlopen *)dlsym(RTLD_NEXT, "dlopen");
}

// A loaded program or library: the one that holds `address`, or else the one at `index`.
typedef struct Object {
    const void *address;
    size_t index;
    const char *path; // NULL if there is none; empty for the program
} Object;

static int visit_object(struct dl_phdr_info *info, size_t size, void *self) {
    (void)size;
    Object *object = self;
    bool found = !object->address && object->index-- == 0;
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
         part++)
        found |= object->address && part->p_type == PT_LOAD &&
                 (uintptr_t)object->address - info->dlpi_addr - part->p_vaddr < part->p_memsz;
    object->path = found ? info->dlpi_name : NULL;
    return found;
}

// Not by dladdr, which searches all of LLVM's symbols.
static const char *object_path(Object object) {
    dl_iterate_phdr(visit_object, &object);
    return object.path;
}

static const char *path_of(const void *address) {
    const char *path = object_path((Object){.address = address});
    return path ? path : "";
}

static const char *base_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_llvm(const char *path) {
    return starts_with(base_name(path), "libLLVM-") || starts_with(base_name(path), "libLLVM.");
}

// The definition in a loaded library or in what it needs, unless that is the one in this library.
// The library that has it is kept loaded.
static void *definition_in(const char *library, const char *symbol) {
    void *handle = *library ? real_dlopen()(library, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *address = handle ? dlsym(handle, symbol) : NULL;
    if (address && path_of(address) != path_of((const void *)locate))
        return address;
    if (handle)
        dlclose(handle);
    return NULL;
}

static void *find_definition(const char *symbol, const char *library) {
    void *address = definition_in(library, symbol);
    for (size_t i = 0; !address && (library = object_path((Object){.index = i})); i++)
        address = definition_in(library, symbol);
    if (!address) {
        fprintf(stderr, "llrw: error: the program calls %s, which no library defines\n", symbol);
        abort();
    }
    return address;
}

// Sets `hook` to the path of the one in `folder` whose LLVM defines `symbol` at `address`. Going by
// the soname keeps a second LLVM of the same major out of the process.
static bool find_hook_in(const char *folder, const char *symbol, void *address,
                         char hook[PATH_MAX]) {
    DIR *entries = opendir(folder);
    bool found = false;
    for (struct dirent *entry; entries && !found && (entry = readdir(entries));) {
        char soname[NAME_MAX + 1];
        int length = (int)strlen(entry->d_name) - (int)strlen(HOOK_PREFIX ".so");
        if (length <= 0 || !starts_with(entry->d_name, HOOK_PREFIX))
            continue;
        snprintf(soname, sizeof soname, "%.*s", length, entry->d_name + strlen(HOOK_PREFIX));
        found = definition_in(soname, symbol) == address &&
                snprintf(hook, PATH_MAX, "%s/%s", folder, entry->d_name) < PATH_MAX;
    }
    if (entries)
        closedir(entries);
    return found;
}

// Sets `result` to `name` in the folder where `path` really is.
static bool beside(const char *path, const char *name, char result[PATH_MAX]) {
    char real[PATH_MAX];
    return realpath(path, real) && snprintf(result, PATH_MAX, "%.*s%s",
                                            (int)(base_name(real) - real), real, name) < PATH_MAX;
}

// Hooks stand beside this library. Packages for other LLVMs have prefixes of their own, to which
// the links in bin/ lead.
static bool find_hook(const char *symbol, void *address, char hook[PATH_MAX]) {
    const char *self = path_of((const void *)locate);
    char folder[PATH_MAX], bin[PATH_MAX], program[PATH_MAX];
    bool found = beside(self, ".", folder) && find_hook_in(folder, symbol, address, hook);
    DIR *programs = !found && beside(self, "../../bin", bin) ? opendir(bin) : NULL;
    for (struct dirent *entry; programs && !found && (entry = readdir(programs));)
        found = starts_with(entry->d_name, "llrw-") &&
                snprintf(program, sizeof program, "%s/%s", bin, entry->d_name) < PATH_MAX &&
                beside(program, "../lib/llrw", folder) &&
                find_hook_in(folder, symbol, address, hook);
    if (programs)
        closedir(programs);
    return found;
}

static void report_unreachable(const char *library) {
    static _Atomic(const char *) reported;
    if (atomic_exchange(&reported, library) == library)
        return;
    Event event = {is_llvm(library) ? EVENT_NO_BUILD : EVENT_STATIC, .size = strlen(library)};
    if (event_send(event, library))
        fprintf(stderr, "llrw: warning: the rules do not run in %s: %s\n", library,
                is_llvm(library) ? "no build of llrw for it is installed"
                                 : "it has LLVM linked statically");
}

static const Hook *load_hook(const char *symbol, void *address) {
    char path[PATH_MAX];
    if (!getenv(SETTINGS_VARIABLE))
        return NULL;
    if (!find_hook(symbol, address, path)) {
        report_unreachable(path_of(address));
        return NULL;
    }
    void *library = real_dlopen()(path, RTLD_LAZY | RTLD_LOCAL);
    const Hook *hook = library ? dlsym(library, NAME_OF(HOOK_SYMBOL)) : NULL;
    if (!hook) {
        fprintf(stderr, "llrw: error: cannot load the hook: %s\n", dlerror());
        event_send((Event){EVENT_FAILED}, NULL);
        _Exit(2);
    }
    return hook;
}

typedef struct Known {
    const char *symbol, *library;
    Target target;
    struct Known *next;
} Known;

// No lock is held, since the dynamic linker has its own and may be the caller. Two threads that
// race add the same answer twice.
Target locate(const char *symbol, const void *clue) {
    static _Atomic(Known *) answers;
    const char *library = path_of(clue);
    for (const Known *known = answers; known; known = known->next)
        if (known->symbol == symbol && strcmp(known->library, library) == 0)
            return known->target;
    void *address = find_definition(symbol, library);
    Target target = {(AnyFunction *)address, load_hook(symbol, address)};
    size_t size = strlen(library) + 1;
    Known *known = malloc(sizeof *known + size);
    if (known) {
        *known = (Known){symbol, memcpy(known + 1, library, size), target, answers};
        while (!atomic_compare_exchange_weak(&answers, &known->next, known))
            continue;
    }
    return target;
}

// So that `llrw exec` can tell a command that ran no pipeline from one that never loaded LLVM.
static int report_if_llvm(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)size, (void)unused;
    if (is_llvm(info->dlpi_name))
        event_send((Event){EVENT_LOADED, .size = strlen(info->dlpi_name)}, info->dlpi_name);
    return 0;
}

__attribute__((destructor)) static void report_loaded(void) {
    dl_iterate_phdr(report_if_llvm, NULL);
}
