struct Total {
    int cents = 0;
    Total& add(int more) { cents += more; return *this; }
};
int main() {
    const Total& bill = Total().add(250).add(120); // cause
    return bill.cents; // bug
}
