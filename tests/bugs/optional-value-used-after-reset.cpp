#include <iostream>
#include <optional>
#include <string>
struct Session { std::string user; int minutes; };
int main() {
    std::optional<Session> session = Session{"kim", 42};
    Session& active = *session;
    session.reset(); // cause
    std::cout << active.minutes << "\n"; // bug
}
