#include <vector>
struct Image {
    int* pixels = new int[4]();
    ~Image() { delete[] pixels; } // cause
};
int main() {
    std::vector<Image> album;
    album.push_back(Image());
    return album[0].pixels[0]; // bug
}
