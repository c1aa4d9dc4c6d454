int main() {
    char* text = new char[8](); // cause
    while (*text == ' ' || text[1] == 0) { ++text; break; }
    delete[] text; // bug
}
