// The narrator behind `glassc run --trace`. The compiler words each event; this file knows which object lives at
// which address, and writes the lines. It uses only the C library, so a program's own `operator new` never sees it.

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

namespace {

// In the text of an event, these stand for what is known only at run time.
constexpr char subject_mark = '\1', other_mark = '\2', detail_mark = '\3';

constexpr int deepest_indent = 40;
constexpr size_t most_named_elements = 1000;
constexpr size_t bucket_count = 1 << 16;

char* format(const char* pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char* text;
    if (vasprintf(&text, pattern, arguments) < 0) abort();
    va_end(arguments);
    return text;
}

template <class T> T* allocate(size_t count = 1) {
    void* storage = calloc(count, sizeof(T));
    if (!storage) abort();
    return static_cast<T*>(storage);
}

// A string from `format`, freed at the end of its scope.
struct Text {
    char* bytes;
    ~Text() { free(bytes); }
};

struct Site {
    const char* file;
    int line;
};

struct Class;

// A base or member of a class.
struct Part {
    Part* next;
    Class* type;
    const char *relation, *label;  // "base " and "::Motor", or "member " and ".engine"
    size_t offset, count, stride;  // The count is 0 unless it is an array.
    bool is_virtual;
};

struct Class {
    Class* next;
    const char* name;
    Part* parts;
    bool is_described;
    long instances;
    bool is_selected, was_seen;
};

enum class State { unborn, alive, dead };

// A complete object, or a base or member of one. An address and a class together identify it.
struct Object {
    Object* next;
    const char* address;
    Class* type;
    State state;
    char* path;   // "Pump#1::Motor"
    char* label;  // The variable that a complete object is, if it is one.
    const char* relation;
    const char* whole_address;
    Class* whole_type;
    long whole_number;
    Site site;
    long sequence;
    bool is_whole, is_reserved, is_shown, must_end, is_on_heap;
};

// A construction or destruction in progress.
struct Frame {
    Frame* outer;
    Object* object;
    bool delegates;
};

struct Table {
    Table* next;
    void* const* slots;
    long count;
    const char *symbol, *title, *slot_titles;
};

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
Object** objects;
Class *classes, *selections;
Table* tables;
bool is_narrowed;
long object_count, event_count, event_limit;
FILE* json;
int location_width = 18;

thread_local Site site, cause_site;
thread_local const void* cause_object;
thread_local const char* cause;
thread_local Frame* frames;
thread_local int depth;
thread_local bool exception_is_shown;

void start() {
    objects = allocate<Object*>(bucket_count);
    if (const char* path = getenv("GLASSC_TRACE_JSON")) json = fopen(path, "we");
    if (const char* limit = getenv("GLASSC_TRACE_LIMIT")) event_limit = atol(limit);
}

// Held for the whole of each hook.
struct Lock {
    int saved_errno = errno;
    Lock() {
        pthread_mutex_lock(&mutex);
        if (!objects) start();
    }
    ~Lock() {
        pthread_mutex_unlock(&mutex);
        errno = saved_errno;
    }
};

// Objects and classes

// Whether `wanted` is the class's name, with or without its scopes and its template arguments.
bool names(const char* wanted, const char* name) {
    size_t length = strlen(wanted), end = strcspn(name, "<");
    for (size_t at = 0; at < end; ++at) {
        bool starts_part = at == 0 || name[at - 1] == ':';
        if (starts_part && !strncmp(name + at, wanted, length) && (!name[at + length] || name[at + length] == '<'))
            return true;
    }
    return false;
}

Class* add_class(Class*& list, const char* name) {
    Class* type = allocate<Class>();
    *type = {list, name};
    return list = type;
}

Class* class_named(const char* name) {
    for (Class* type = classes; type; type = type->next)
        if (type->name == name || !strcmp(type->name, name)) return type;
    Class* type = add_class(classes, name);
    type->is_selected = !is_narrowed;
    for (Class* wanted = selections; wanted; wanted = wanted->next)
        if (names(wanted->name, name)) type->is_selected = wanted->was_seen = true;
    return type;
}

Object*& bucket(const void* address) { return objects[(uintptr_t(address) * 0x9e3779b97f4a7c15 >> 32) % bucket_count]; }

Object* find(const void* address, Class* type) {
    Object* object = bucket(address);
    while (object && (object->address != address || object->type != type)) object = object->next;
    return object;
}

bool is_leaked(const Object* object) { return object->is_whole && object->state == State::alive && object->must_end; }

// A fresh record for this address. One that was never destroyed stays behind it, for the report at the end.
Object* renew(const void* address, Class* type) {
    Object* object = find(address, type);
    if (object && !is_leaked(object)) {
        free(object->path);
        free(object->label);
        *object = {object->next};
    } else {
        object = allocate<Object>();
        object->next = bucket(address);
        bucket(address) = object;
    }
    object->address = static_cast<const char*>(address);
    object->type = type;
    object->site = site;
    object->sequence = ++object_count;
    return object;
}

char* indexed(const char* label, long index) {
    return index < 0 ? format("%s", label) : format("%s[%ld]", label, index);
}

// A base's virtual bases belong to the complete object, which names them itself.
void name_parts(const Object* outer, bool is_complete) {
    for (const Part* part = outer->type->parts; part; part = part->next) {
        if (part->is_virtual && !is_complete) continue;
        for (size_t index = 0; index == 0 || (index < part->count && index < most_named_elements); ++index) {
            Object* object = renew(outer->address + part->offset + index * part->stride, part->type);
            object->path = format("%s%s", outer->path, Text{indexed(part->label, part->count ? index : -1)}.bytes);
            object->relation = part->relation;
            object->whole_address = outer->whole_address;
            object->whole_type = outer->whole_type;
            object->whole_number = outer->whole_number;
            object->is_shown = part->type->is_selected || outer->is_shown;
            name_parts(object, *part->label == '.');
        }
    }
}

Object* new_whole(const void* address, Class* type, const char* label, long index) {
    Object* object = renew(address, type);
    object->whole_address = object->address;
    object->whole_type = type;
    object->whole_number = ++type->instances;
    object->path = format("%s#%ld", type->name, object->whole_number);
    object->label = *label ? indexed(label, index) : nullptr;
    object->relation = "";
    object->is_whole = true;
    object->is_shown = type->is_selected;
    name_parts(object, true);
    return object;
}

// An object whose life began unseen, such as a constant or a copy of bytes, gets its name when it is first met.
Object* known(const void* address, const char* class_name) {
    if (!address || !class_name) return nullptr;
    Class* type = class_named(class_name);
    if (Object* object = find(address, type)) return object;
    Object* object = new_whole(address, type, "", -1);
    object->state = State::alive;
    return object;
}

// Output

void put_name(FILE* out, const Object* object) {
    fputs(object ? object->path : "null", out);
    if (object && object->label) fprintf(out, " (%s)", object->label);
}

char* sentence(const char* pattern, const Object* subject, const Object* other, const char* detail) {
    char* text;
    size_t size;
    FILE* out = open_memstream(&text, &size);
    if (!out) abort();
    for (; *pattern; ++pattern) {
        if (*pattern == subject_mark) put_name(out, subject);
        else if (*pattern == other_mark) put_name(out, other);
        else if (*pattern == detail_mark) fputs(detail, out);
        else fputc(*pattern, out);
    }
    fclose(out);
    return text;
}

void put_json(const char* key, const char* value) {
    fprintf(json, ",\"%s\":\"", key);
    for (; *value; ++value) {
        unsigned char byte = *value;
        if (byte < ' ' || byte == '"' || byte == '\\') fprintf(json, "\\u%04x", byte);
        else fputc(byte, json);
    }
    fputc('"', json);
}

void write_json(const char* kind, const char* text, const Object* subject, const Table* table, long slot) {
    fprintf(json, "{\"event\":\"%s\",\"depth\":%d,\"line\":%d", kind, depth, site.line);
    put_json("file", site.file ? site.file : "");
    put_json("text", text);
    if (subject) {
        put_json("object", Text{format("%s#%ld", subject->whole_type->name, subject->whole_number)}.bytes);
        put_json("class", subject->whole_type->name);
        put_json("part", subject->type->name);
        fprintf(json, ",\"offset\":%ld", long(subject->address - subject->whole_address));
    }
    if (table) {
        put_json("vtable", table->symbol);
        fprintf(json, ",\"index\":%ld", slot);
    }
    long written = lseek(STDOUT_FILENO, 0, SEEK_CUR);
    if (written >= 0) fprintf(json, ",\"output\":%ld", written);
    fputs("}\n", json);
    fflush(json);
}

void write_line(const char* text) {
    const char* slash = site.file ? strrchr(site.file, '/') : nullptr;
    Text location{site.line ? format("%s:%d", slash ? slash + 1 : site.file, site.line)
        : format(site.file ? "(library)" : "")};
    // Room for any line number of the longest name so far, so that the indentation stays true.
    int needed = int(strcspn(location.bytes, ":")) + 4;
    if (needed > location_width) location_width = needed;
    int indent = 2 * (depth < deepest_indent ? depth : deepest_indent);
    fprintf(stderr, "%-*s %*s%s\n", location_width, location.bytes, indent, "", text);
}

// An event without text only marks an end, which indentation already shows to a reader.
void say(const char* kind, const char* text, const Object* subject, const Table* table = nullptr, long slot = 0) {
    if (event_limit && ++event_count > event_limit) {
        if (event_count > event_limit + 1) return;
        kind = "cut", text = "the trace is cut here", subject = nullptr, table = nullptr;
    }
    fflush(stdout);
    if (json) write_json(kind, text, subject, table, slot);
    else if (*text) write_line(text);
}

void narrate(const char* kind, const char* pattern, const Object* subject, const Object* other,
             const char* detail = "") {
    if ((subject && subject->is_shown) || (other && other->is_shown))
        say(kind, Text{sentence(pattern, subject, other, detail)}.bytes, subject);
}

void enter(Object* object, bool delegates) {
    Frame* frame = allocate<Frame>();
    *frame = {frames, object, delegates};
    frames = frame;
    depth += object->is_shown;
}

Frame leave() {
    Frame frame = *frames;
    free(frames);
    frames = frame.outer;
    depth -= frame.object->is_shown;
    return frame;
}

// Vtables

const Table* table_holding(void* const* slot) {
    const Table* table = tables;
    // No vptr points at the first slot, but one may point just past the last.
    while (table && !(table->slots < slot && slot <= table->slots + table->count)) table = table->next;
    return table;
}

char* slot_title(const Table* table, long index) {
    const char* title = table->slot_titles;
    while (index--) title += strcspn(title, "\n") + 1;
    return format("%.*s", int(strcspn(title, "\n")), title);
}

// The report at the end

int by_sequence(const void* left, const void* right) {
    return (*static_cast<Object* const*>(left))->sequence < (*static_cast<Object* const*>(right))->sequence ? -1 : 1;
}

size_t list_leaks(Object** leaks) {
    size_t count = 0;
    for (size_t index = 0; index < bucket_count; ++index)
        for (Object* object = objects[index]; object; object = object->next)
            if (is_leaked(object) && object->is_shown) {
                if (leaks) leaks[count] = object;
                ++count;
            }
    return count;
}

// It runs after the destructors of the program's static objects.
__attribute__((destructor)) void report() {
    Lock lock;
    depth = 0;
    Object** leaks = allocate<Object*>(list_leaks(nullptr) + 1);
    size_t count = list_leaks(leaks);
    qsort(leaks, count, sizeof *leaks, by_sequence);
    for (size_t index = 0; index < count; ++index) {
        site = leaks[index]->site;
        narrate("leak", leaks[index]->is_on_heap ? "never deleted: \1" : "never destroyed: \1", leaks[index], nullptr);
    }
    site = {};
    for (Class* wanted = selections; wanted; wanted = wanted->next)
        if (!wanted->was_seen)
            say("warning", Text{format("warning: the program uses no class named %s", wanted->name)}.bytes, nullptr);
}

}  // namespace

// The hooks that the compiler calls. Each event happens where the last `at` says.
extern "C" {

void __glassc_trace_at(const char* file, int line) { site = {file, line}; }

void __glassc_trace_select(const char* name) {
    Lock lock;
    is_narrowed = true;
    for (Class* wanted = selections; wanted; wanted = wanted->next)
        if (!strcmp(wanted->name, name)) return;
    add_class(selections, name);
}

// Several units may describe one class. Returns whether this one is the first, and should go on to the parts.
bool __glassc_trace_describe(const char* class_name) {
    Lock lock;
    Class* type = class_named(class_name);
    bool is_first = !type->is_described;
    type->is_described = true;
    return is_first;
}

void __glassc_trace_part(const char* class_name, const char* part_class, const char* relation, const char* label,
                         size_t offset, size_t count, size_t stride, bool is_virtual) {
    Lock lock;
    Class* type = class_named(class_name);
    Part* part = allocate<Part>();
    *part = {type->parts, class_named(part_class), relation, label, offset, count, stride, is_virtual};
    type->parts = part;
}

void __glassc_trace_table(void* const* slots, long count, const char* symbol, const char* title,
                          const char* slot_titles) {
    Lock lock;
    Table* table = allocate<Table>();
    *table = {tables, slots, count, symbol, title, slot_titles};
    tables = table;
}

void __glassc_trace_event(const char* kind, const char* pattern, const void* address, const char* type,
                          const void* other_address, const char* other_type) {
    Lock lock;
    Object* subject = known(address, type);
    Text distance{format("%+ld", long(static_cast<const char*>(other_address) - static_cast<const char*>(address)))};
    narrate(kind, pattern, subject, known(other_address, other_type), distance.bytes);
}

void __glassc_trace_class_event(const char* kind, const char* text, const char* type) {
    Lock lock;
    if (class_named(type)->is_selected) say(kind, text, nullptr);
}

// Names storage in which something else is about to build an object.
void __glassc_trace_reserve(const void* address, const char* type, const char* label, long index, bool is_on_heap) {
    Lock lock;
    Object* object = new_whole(address, class_named(type), label, index);
    object->state = State::alive;
    object->is_reserved = true;
    object->is_on_heap = object->must_end = is_on_heap;
}

void __glassc_trace_construct(const char* kind, const char* pattern, const void* address, const char* class_name,
                              bool has_destructor, bool is_part, const char* label, long index, const void* source) {
    Lock lock;
    Class* type = class_named(class_name);
    Object *original = known(source, class_name), *object = find(address, type);
    bool delegates = frames && frames->object == object;
    if (!object || !(delegates || object->is_reserved || (is_part && !object->is_whole)))
        object = new_whole(address, type, label, index);
    object->is_reserved = false;
    object->must_end |= has_destructor;
    narrate(kind, pattern, object, original, delegates ? "(by delegation) " : object->relation);
    enter(object, delegates);
}

void __glassc_trace_constructed(bool succeeded) {
    Lock lock;
    Frame frame = leave();
    if (!frame.delegates) frame.object->state = succeeded ? State::alive : State::dead;
    if (succeeded) narrate("constructed", "", frame.object, nullptr);
    else if (!frame.delegates) narrate("unwind", "an exception abandons \1", frame.object, nullptr);
}

// Says why the object at `address` is about to be destroyed.
void __glassc_trace_cause(const void* address, const char* why) {
    cause_object = address, cause = why, cause_site = site;
}

void __glassc_trace_destroy(const void* address, const char* type) {
    Lock lock;
    Object* object = known(address, type);
    bool has_cause = cause && cause_object == address;
    if (has_cause) site = cause_site;
    narrate("destroy", has_cause && *cause ? "destroy \1: \3" : "destroy \1", object, nullptr, cause);
    if (object->is_whole && object->state == State::dead) narrate("warning",
        "warning: \1 has already been destroyed", object, nullptr);
    cause = nullptr;
    enter(object, false);
}

void __glassc_trace_destroyed() {
    Lock lock;
    Object* object = leave().object;
    object->state = State::dead;
    narrate("destroyed", "", object, nullptr);
}

void __glassc_trace_vptr(const void* address, const char* type, void* const* value) {
    Lock lock;
    Object* object = known(address, type);
    const Table* table = table_holding(value);
    if (!table || !(object->is_shown || (frames && frames->object->is_shown))) return;
    long index = value - table->slots;
    say("vptr", Text{format("vptr of %s -> slot %ld of the %s", object->path, index, table->title)}.bytes, object,
        table, index);
}

void __glassc_trace_virtual(const char* pattern, const void* address, const char* type, long slot) {
    Lock lock;
    void* const* vptr = *static_cast<void* const* const*>(address);
    const Table* table = table_holding(vptr);
    Text target{table ? slot_title(table, vptr + slot - table->slots) : format("a function of the library's")};
    narrate("virtual-call", pattern, known(address, type), nullptr, target.bytes);
}

void __glassc_trace_delete(const void* address, const char* type, bool is_virtual) {
    Lock lock;
    Object* object = known(address, type);
    Object* whole = find(object->whole_address, object->whole_type);
    narrate("delete", whole == object ? "delete \1" : "delete \1, through its part \2", whole, object);
    if (whole != object && !is_virtual)
        narrate("warning", "warning: \3 has no virtual destructor, so the rest of \1 is not destroyed", whole,
            object, type);
    else if (!is_virtual && object->state == State::alive)
        object->must_end = false;
}

// `kind` is "throw", "unwind" or "catch". Only a throw has a type, and a rethrow has none.
void __glassc_trace_exception(const char* kind, const char* pattern, const void* address, const char* type) {
    Lock lock;
    Object* object = known(address, type);
    if (address) exception_is_shown = object && object->is_shown;
    if (!is_narrowed || exception_is_shown) say(kind, Text{sentence(pattern, object, nullptr, "")}.bytes, object);
}

}  // extern "C"
