#include <cstring>
struct Student { char name[8]; int id; }; // cause
int main() {
    Student student{"", 7}; // cause
    std::strcpy(student.name, "Rosalind"); // bug
}
