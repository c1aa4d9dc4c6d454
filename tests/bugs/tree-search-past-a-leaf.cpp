struct Tree { int key; Tree *left = nullptr, *right = nullptr; };
bool has(const Tree* tree, int key) {
    if (tree->key == key) return true; // bug
    return has(key < tree->key ? tree->left : tree->right, key);
}
int main() { Tree root{5}; return has(&root, 7); }
