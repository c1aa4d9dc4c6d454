#include <memory>
struct Window;
struct Button {
    Window* parent;
    std::shared_ptr<int> clicks = std::make_shared<int>();
};
struct Window {
    std::shared_ptr<Button> close = std::make_shared<Button>(); // cause
    Window() { close->parent = this; }
};
int main() {
    Window* window = new Window; // bug
    return *window->close->clicks;
}
