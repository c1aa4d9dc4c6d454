int main() {
    int n = 5;
    int ways[n]; // cause
    for (int i = 0; i <= n; i++) ways[i] = 1; // bug
    return ways[0];
}
