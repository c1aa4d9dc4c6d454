#include <cstring>

struct Task {
    virtual void run() = 0;
    Task() { run(); } // warning
    void clear() { memset(this, 0, sizeof *this); } // warning
};

void finish(Task *task) { delete task; } // warning
void *vtable(Task *task) { return (void *)*(int *)task; } // warning

int sign(int n) {
    if (n > 0) return 1;
} // warning

const int &larger(int a, int b) {
    int result = a > b ? a : b;
    return result; // warning
}

char *name() {
    char text[8] = "local";
    return text; // warning
}

int main() { return 1 / 0; } // warning
