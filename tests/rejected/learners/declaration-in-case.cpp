int main(int n, char **) {
    switch (n) {
    case 1: int twice = 2 * n; return twice;
    case 2: return 0; // error
    }
}
