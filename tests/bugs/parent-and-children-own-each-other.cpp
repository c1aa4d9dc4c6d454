#include <memory>
#include <vector>
struct Folder { std::shared_ptr<Folder> parent; std::vector<std::shared_ptr<Folder>> children; };
int main() {
    auto root = std::make_shared<Folder>(); // bug
    auto child = std::make_shared<Folder>(); // cause
    child->parent = root;
    root->children.push_back(child);
}
