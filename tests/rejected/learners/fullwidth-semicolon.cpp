int main() {
    int a = 1； // error
    return a;
}
