int indexOf(const int* values, int count, int wanted) { // bug
    for (int i = 0; i < count; i++)
        if (values[i] == wanted) return i;
} // cause
int main() { int values[] = {1, 2}; return indexOf(values, 2, 3); }
