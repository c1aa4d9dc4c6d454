enum class Colour { red, green };

int main() {
    int red = 1;
    using enum Colour; // error
    return red;
}
