#include <vector>
struct Account { int balance = 0; };
struct Savings : Account { int rate = 2; };
int main() {
    std::vector<Account> accounts{Savings(), Savings(), Savings()};
    return static_cast<Savings&>(accounts[1]).rate; // bug
}
