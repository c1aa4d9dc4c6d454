mutable int counter; // error
static extern int both; // error
typedef static int Alias; // error
typedef int Number = 1; // error
void take(static int value); // error
void twice(int value, int value); // error
thread_local void task(); // error
int main; // error

struct Members {
    extern int shared; // error
    mutable void change(); // error
    explicit void convert(); // error
    static int bits : 2; // error
    static operator int(); // error
    friend static void helper(); // error
};

void block() {
    inline int local; // error
    extern int outer = 1; // error
    for (int i = 0; i < 2; i++) {
        int i; // error
    }
    int kept = 0;
    do {
        int kept = 1;
    } while (kept);
}
