// Where C leaves the order of evaluation open, the printed C and the native build still agree with g++.
#include <cstdio>

int turn, cells[8], *cursor;
long wide[8];

int next() { return ++turn; }
int advance() { return ++cursor, 1; }

void reset() {
    turn = 1;
    cursor = cells;
    for (int index = 0; index < 8; ++index) cells[index] = wide[index] = index;
}

#define SHOW(...) (reset(), std::printf("%s: %ld\n", #__VA_ARGS__, long((__VA_ARGS__))))

int main() {
    int result;
    SHOW(cells[next()] = turn, cells[2]);
    SHOW(wide[next()] = turn, wide[2]);
    SHOW(result = cells[next()] = turn);
    SHOW(turn << next());
    SHOW(cursor[advance()]);
    SHOW(turn + next());
    SHOW(turn - next());
    SHOW(-turn + next());
    SHOW(-next() + turn);
    SHOW(-next() + next());
    SHOW(__builtin_sub_overflow(next(), next(), &result), result);
    SHOW(__atomic_fetch_add(&cells[next()], turn, __ATOMIC_SEQ_CST), cells[2]);
    SHOW(__atomic_add_fetch(&cells[turn], next(), __ATOMIC_SEQ_CST));
}
