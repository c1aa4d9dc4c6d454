void clear(void* number) { *static_cast<double*>(number) = 0; } // bug
int main() {
    int score = 7; // cause
    clear(&score);
    return score;
}
