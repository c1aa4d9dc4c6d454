// A first course's exercise in inheritance: accounts with different month-end rules.
#include <stdio.h>
#include <string.h>

class Account
{
public:
    Account(const char *owner, double balance = 0.0);
    virtual ~Account() { printf("closing #%d\n", number); --open; }
    virtual bool withdraw(double amount);
    virtual void endOfMonth() = 0;
    void deposit(double amount) { balance += amount; }
    void print(void) const;
    static int open;
protected:
    double balance;
private:
    char owner[16];
    const int number;
    static int nextNumber;
};

int Account::open;
int Account::nextNumber = 1001;

Account::Account(const char *owner, double balance) : balance(balance), number(nextNumber++)
{
    strncpy(this->owner, owner, sizeof this->owner - 1);
    this->owner[sizeof(this->owner) - 1] = '\0';
    open++;
}

bool Account::withdraw(double amount)
{
    if (amount > balance) return false;
    balance -= amount;
    return true;
}

void Account::print() const { printf("#%d %-15s %10.2f\n", number, owner, balance); }

class Savings : public Account
{
    float rate;
public:
    Savings(const char *o, double b, float r) : Account(o, b), rate(r) {}
    void endOfMonth() { balance *= 1 + rate / 12; }
};

class Checking : public Account
{
    enum { FREE = 2 };
    unsigned uses;
public:
    Checking(const char *o) : Account(o), uses() {}
    bool withdraw(double amount) { return Account::withdraw(amount + (++uses > FREE ? 1.5 : 0)); }
    void endOfMonth() { uses = 0; }
};

int main()
{
    Account *all[] = { new Savings("savings for a rainy day", 1200, .035f), new Checking("household") };
    const int n = sizeof all / sizeof *all;
    all[1]->deposit(100);
    for (int month = 1; month <= 2; month++)
        for (int i = 0; i < n; i++) {
            for (int k = 0; k < 3; k++)
                if (!all[i]->withdraw(20)) puts("refused");
            all[i]->endOfMonth();
            (*all[i]).print();
        }
    for (int i = n; i--; ) delete all[i];
    return Account::open;
}
