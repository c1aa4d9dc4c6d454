struct Range { int low, high; };
void measure(int count, Range& range) {
    range.low = 0;
    if (count < 2) return;
    range.high = count - 1;
}
int main() {
    Range range; // cause
    measure(1, range);
    return range.high - range.low; // bug
}
