int main() {
    int** rows = new int*[3];
    for (int i = 0; i < 3; i++) rows[i] = new int[4](); // bug
    delete[] rows;
}
