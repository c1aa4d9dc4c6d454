int main() {
    int sieve[10000000]; // bug
    for (int i = 0; i < 10000000; i++) sieve[i] = i;
    return sieve[7];
}
