#include <queue>
int main() {
    std::queue<int> waiting;
    waiting.push(1);
    waiting.pop();
    return waiting.front(); // bug
}
