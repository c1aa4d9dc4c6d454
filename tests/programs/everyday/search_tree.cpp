// A balanced tree with a nested iterator.
#include <cstdio>
using std::printf;

class Tree
{
    struct Node;
    using Link = Node*;
    Link root{nullptr};
    static int height(Link);
    static void rotate(Link&, bool);
    static bool insert(Link&, int);

  public:
    class Iterator;
    ~Tree();
    Tree& operator,(int key) { insert(root, key); return *this; }
    int height() const { return height(root); }
    Iterator begin() const;
    struct End {};
    End end() const { return {}; }
};

struct Tree::Node
{
    const int key;
    int height = 1;
    Link child[2] = {};
    ~Node() { delete child[0]; delete child[1]; }
    int lean() const { return Tree::height(child[1]) - Tree::height(child[0]); }
    void update() { height = 1 + Tree::height(child[lean() > 0]); }
};

class Tree::Iterator
{
    const Node* path[32];
    unsigned char depth = 0;
    void descend(const Node* n) { for (; n; n = *n->child) path[depth++] = n; }

  public:
    explicit Iterator(const Node* n) { descend(n); }
    const int& operator*() const { return path[depth - 1]->key; }
    Iterator& operator++() { descend(path[--depth]->child[1]); return *this; }
    bool operator!=(End) const { return depth; }
};

Tree::~Tree() { delete root; }
Tree::Iterator Tree::begin() const { return Iterator{root}; }
int Tree::height(Link n) { return n ? n->height : 0; }

void Tree::rotate(Link& top, bool side)
{
    Link up = top->child[side];
    top->child[side] = up->child[not side];
    (up->child[not side] = top)->update();
    (top = up)->update();
}

bool Tree::insert(Link& n, int key)
{
    if (n == nullptr) return (n = new Node{key});
    if (key == n->key || !insert(n->child[key > n->key], key)) return false;
    n->update();
    if (int lean = n->lean(); lean * lean > 1) {
        if (n->child[lean > 0]->lean() * lean < 0) rotate(n->child[lean > 0], lean < 0);
        rotate(n, lean > 0);
    }
    return true;
}

int main()
{
    Tree tree;
    tree, 50, 20, 30, 20, -4;
    for (int i = 1; i < 25; i++) tree, i * i % 37;
    for (int key : tree) printf("%d ", key);
    printf("\nheight %d\n", tree.height());
}
