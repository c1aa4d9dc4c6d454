struct Dog { public int age; }; // error
int main() { Dog *d = null; } // error
