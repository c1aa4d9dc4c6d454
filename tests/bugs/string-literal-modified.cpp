int main() {
    char* word = (char*)"hello";
    word[0] = 'H'; // bug
}
