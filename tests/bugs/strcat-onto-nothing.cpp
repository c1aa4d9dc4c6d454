#include <cstring>
int main() {
    char path[64]; // cause
    std::strcat(path, "notes.txt"); // bug
}
