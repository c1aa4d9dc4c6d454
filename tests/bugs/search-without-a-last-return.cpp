int indexOf(const int* values, int count, int wanted) { // cause
    for (int i = 0; i < count; i++)
        if (values[i] == wanted) return i;
} // bug
int main() { int values[] = {1, 2}; return indexOf(values, 2, 3); }
