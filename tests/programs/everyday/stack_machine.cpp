// A bytecode interpreter built with X macros, a switch and goto.
#include <cstdarg>
#include <cstdio>

#define OPCODES(X) X(PUSH, 1) X(DUP, 0) X(SWAP, 0) X(OVER, 0) X(MUL, 0) X(DEC, 0) X(JNZ, 1) X(POP, 0) X(PRINT, 0) X(HALT, 0)
#define AS_ENUM(name, operands) OP_##name,
#define AS_INFO(name, operands) { #name, operands },
#define STRINGIFY_(x) #x
#define STRINGIFY(x) STRINGIFY_(x)
#define DEPTH 8
#if defined(DEPTH) && DEPTH >= 4 && !defined NO_LOG
#  define LOG(format, ...) say("%s: " format "\n", __func__, ##__VA_ARGS__)
#else
#  error "too shallow"
#endif

enum Op { OPCODES(AS_ENUM) OP_COUNT };
static const struct Info { const char *name; int operands; } info[OP_COUNT] = { OPCODES(AS_INFO) };

static int say(const char *format, ...) __attribute__((format(printf, 1, 2)));
static int say(const char *format, ...) {
    va_list args;
    va_start(args, format);
    int n = vprintf(format, args);
    va_end(args);
    return n;
}

static double mean(int n, ...) {
    std::va_list args;
    va_start(args, n);
    double sum = 0;
    for (int i = 0; i < n; i++) sum += i & 1 ? va_arg(args, double) : va_arg(args, int);
    va_end(args);
    return sum / n;
}

long long run(const int *code) {
    long long stack[DEPTH], *sp = stack, steps = 0;
    const int *pc = code;
next:
    ++steps;
    switch (static_cast<Op>(*pc++)) {
    case OP_PUSH: *sp++ = *pc++; goto next;
    case OP_DUP: sp[0] = sp[-1]; sp++; goto next;
    case OP_OVER: sp[0] = sp[-2]; sp++; goto next;
    case OP_SWAP: { long long t = sp[-1]; sp[-1] = sp[-2]; sp[-2] = t; } goto next;
    case OP_MUL: --sp; sp[-1] *= *sp; goto next;
    case OP_DEC: --sp[-1]; goto next;
    case OP_JNZ: pc = *--sp ? code + *pc : pc + 1; goto next;
    case OP_PRINT: LOG("%lld", sp[-1]); [[fallthrough]];
    case OP_POP: --sp; goto next;
    case OP_HALT: case OP_COUNT: break;
    }
    LOG("halted, room for " STRINGIFY(DEPTH));
    return steps;
}

int main() {
    const int factorial[] = { OP_PUSH, 1, OP_PUSH, 20, OP_SWAP, OP_OVER, OP_MUL, OP_SWAP, OP_DEC, OP_DUP, OP_JNZ, 4, OP_POP, OP_PRINT, OP_HALT, };
    for (unsigned i = 0; i < sizeof factorial / sizeof(int); i += 1 + info[factorial[i]].operands) say("%s ", info[factorial[i]].name);
    LOG("%lld steps, mean %.3f", run(factorial), mean(4, 'a', 2.5f, true, 1e-2));
}
