struct Plain { int x; };
struct Set { int x = 1; };
struct Other {};

void never_called(int x = nothing); // error

int main() {
    const Set set;
    const Plain plain; // error
    Other other;
    other.~Set(); // error
}
