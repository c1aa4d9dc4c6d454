int main() {
    long long mask = 0;
    for (int bit = 0; bit < 64; bit += 8) mask |= 1 << bit; // bug
    return mask == 0;
}
