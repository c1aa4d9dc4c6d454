struct Dog {};
int main() { Dog d = new Dog(); } // error
