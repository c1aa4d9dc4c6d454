#include <vector>
struct Card { int rank; };
int main() {
    std::vector<Card*> hand;
    for (int i = 0; i < 3; i++) {
        Card card{i}; // cause
        hand.push_back(&card);
    }
    return hand[0]->rank; // bug
}
