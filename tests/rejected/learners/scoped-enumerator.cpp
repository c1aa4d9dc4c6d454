enum class Color { Red };
int main() { Color c = Red; } // error
