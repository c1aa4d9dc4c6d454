void swap(int &a, int &b);
int main() { int x, y; swap(&x, &y); } // error
