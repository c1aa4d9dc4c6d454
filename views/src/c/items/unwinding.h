/* Exceptions. They are thrown and caught by the system's unwinder and C++ library, as in the executable. But C has no
 * landing pads: so a function that needs some keeps the current one in a variable, and names a personality routine
 * that jumps there. Each pad adds its row to a table, which the search for a handler reads before anything is undone. */

#pragma GCC optimize("O0") /* an optimiser would merge the labels that name the pads */

struct glassc_frame { void *jump[5], *pad, *exception; bool landed; struct glassc_frame *outer; };
struct glassc_row { void *pad, *next; const void *catches; };

#define GLASSC_ANY ((const void *)1)
#define GLASSC_ROW(pad, next, catches) ({ \
    static struct glassc_row glassc_row __attribute__((section("glassc_pads"), used, aligned(8))) = {pad, next, catches}; })
#define GLASSC_ARM ({ if (__builtin_setjmp(unwinding.jump)) goto *unwinding.pad; })

#define ON_THROW(label) (unwinding.pad = &&label)
#define HAS_LANDING_PADS \
    __asm__(".cfi_personality 0x1b, glassc_personality"); \
    struct glassc_frame unwinding __attribute__((cleanup(glassc_leave))) = {.pad = &&caller, .outer = glassc_top}; \
    glassc_top = &unwinding; \
    GLASSC_ARM; \
    GLASSC_ROW(&&terminate, NULL, GLASSC_ANY); \
    if (0) { caller: ON_THROW(caller); glassc_resume(unwinding.exception); } \
    if (0) { terminate: glassc_begin_catch(unwinding.exception); glassc_terminate(); }
#define NOEXCEPT HAS_LANDING_PADS; ON_THROW(terminate)
#define CLEANUP(label, next) \
    GLASSC_ROW(&&label, &&next, NULL); \
    if (ON_THROW(label), 0) label: for (ON_THROW(terminate);; ({ goto next; }))
#define TRY(label, next) \
    GLASSC_ROW(&&label, &&next, NULL); \
    if (ON_THROW(label), unwinding.landed = false) { \
        label: unwinding.landed = true; \
        if (!glassc_handles(&&label, unwinding.exception, &(void *){NULL})) goto next; \
    } \
    if (!unwinding.landed)
#define CATCH(label, type) else if (GLASSC_ROW(&&label, NULL, type), glassc_matches(type, unwinding.exception))
#define CATCH_ALL(label) CATCH(label, GLASSC_ANY)
#define ALLOCA(size) ({ void *glassc_storage = __builtin_alloca(size); GLASSC_ARM; glassc_storage; })

extern struct glassc_row __start_glassc_pads[], __stop_glassc_pads[];
__thread struct glassc_frame *glassc_top __attribute__((weak));
void *glassc_stack_pointer(void *context) __asm__("_Unwind_GetCFA");
void glassc_resume(void *exception) __asm__("_Unwind_Resume") __attribute__((noreturn));
void *glassc_begin_catch(void *exception) __asm__("__cxa_begin_catch");
void glassc_terminate(void) __asm__("_ZSt9terminatev") __attribute__((noreturn));

static void glassc_leave(struct glassc_frame *frame) { glassc_top = frame->outer; }

/* Ten words of the C++ library's lie before the unwinder's four, and the thrown object after them [ABI EH 2.2.1]. */
static bool glassc_matches(const void *type, void **exception)
{
    unsigned long language = (unsigned long)exception[0];
    if (language >> 8 != 0x474e5543432b2b /* "GNUCC++" */) return type == GLASSC_ANY;
    void **object = language & 1 /* from rethrow_exception */ ? exception[-10] : exception + 4;
    void *thrown = object[-14], *adjusted = object;
    bool (*is_pointer)(void *) = (*(void ***)thrown)[2];
    if (is_pointer(thrown)) adjusted = *object;
    if (type != GLASSC_ANY) {
        bool (*do_catch)(const void *, void *, void **, unsigned) = (*(void ***)type)[4];
        if (!do_catch(type, thrown, &adjusted, 1)) return false;
    }
    exception[-1] = adjusted;
    return true;
}

static bool glassc_handles(void *pad, void *exception, void **next)
{
    *next = NULL;
    for (struct glassc_row *row = __start_glassc_pads; row < __stop_glassc_pads; row++) {
        if (row->pad != pad) continue;
        if (row->catches && glassc_matches(row->catches, exception)) return true;
        if (row->next) *next = row->next;
    }
    return false;
}

__attribute__((used)) static int glassc_personality(int version, int actions, long language, void *exception, void *context)
{
    enum { SEARCH_PHASE = 1, HANDLER_FOUND = 6, CONTINUE_UNWIND = 8 };
    struct glassc_frame *frame = glassc_top;
    while ((void *)frame < glassc_stack_pointer(context)) frame = frame->outer;
    void *pad = frame->pad;
    if (actions & SEARCH_PHASE) {
        while (pad) if (glassc_handles(pad, exception, &pad)) return HANDLER_FOUND;
        return CONTINUE_UNWIND;
    }
    if (!glassc_handles(pad, exception, &pad) && !pad) {
        glassc_leave(frame);
        return CONTINUE_UNWIND;
    }
    glassc_top = frame;
    frame->exception = exception;
    __builtin_longjmp(frame->jump, 1);
}
