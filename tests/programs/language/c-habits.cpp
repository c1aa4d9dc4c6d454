// The C that C++ programs still use: variable-length arrays, setjmp, goto, Duff's device and GNU's extensions.
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define MAX(a, b) ({ __typeof__(a) a_ = (a); __typeof__(b) b_ = (b); a_ > b_ ? a_ : b_; })
typedef struct node { struct node *next; int value; } node;
struct stat_like { int size; };
int stat_like(struct stat_like *out) { return out->size = 3; }
typedef struct { enum { INTEGER, TEXT } kind; union { int integer; struct { char first, second; }; }; } value;

static std::jmp_buf escape;
static void descend(int depth) { if (depth == 3) std::longjmp(escape, depth); descend(depth + 1); }

static void copy(char *to, const char *from, int count) {
    int rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { *to++ = *from++;
    case 3:      *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++; } while (--rounds > 0);
    }
}
static long triangle(int n) {
    long rows[n][4], total = 0;
    for (int i = 0; i < n; i++) {
        char scratch[i + 1];
        std::memset(scratch, 1, sizeof scratch);
        rows[i][3] = sizeof scratch;
    }
    for (auto &row : rows) total += row[3];
    return total + sizeof rows;
}
static int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }
static int (*pick(int which))(const void *, const void *) { return which ? descending : NULL; }
static const char *classify(int c) { switch (c) { case '0' ... '9': return "digit"; case 'a' ... 'z': return "letter"; } return "other"; }

int main(void) {
    volatile int attempts = 0;
    if (int depth = setjmp(escape)) std::printf("back from %d after %d\n", depth, attempts);
    if (attempts++ < 2) descend(0);
    char text[16] = "";
    copy(text, "abcdefghij", 7);
    int numbers[] = {3, 9, 1}, i = 0;
    std::qsort(numbers, sizeof numbers / sizeof *numbers, sizeof(int), pick(1));
again:
    std::printf("%d ", i[numbers]);
    if (++i < 3) goto again;
    std::printf("%s %ld %d %s\n", text, triangle(5), MAX(i++, 2), classify('7'));
    struct stat_like info;
    node last = {NULL, 2}, first = {&last, 1};
    value v = (value){value::TEXT, {0x6968}};
    std::printf("%d %d %c%c %d\n", stat_like(&info), first.next->value, v.first, v.second, i);
}
