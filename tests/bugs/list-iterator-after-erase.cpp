#include <list>
int main() {
    std::list<int> jobs{1, 2, 3};
    for (auto it = jobs.begin(); it != jobs.end(); it++) // bug
        if (*it == 2) jobs.erase(it); // cause
}
