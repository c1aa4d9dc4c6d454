struct Timer { void start() {} };
int main() {
    Timer t();
    t.start(); // error
}
