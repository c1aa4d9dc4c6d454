int main() {
    int* squares = new int(10); // cause
    for (int i = 0; i < 10; i++) squares[i] = i * i; // bug
    delete squares;
}
