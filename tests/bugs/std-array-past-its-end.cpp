#include <array>
struct Week { std::array<int, 7> hours{}; int overtime = 0; };
int main() {
    Week week;
    for (int day = 1; day <= 7; day++) week.hours[day] = 8; // bug
}
