#include <stdexcept>
void load(bool isBroken) {
    int* buffer = new int[100]; // bug
    if (isBroken) throw std::runtime_error("broken");
    delete[] buffer;
}
int main() { try { load(true); } catch (const std::exception&) {} }
