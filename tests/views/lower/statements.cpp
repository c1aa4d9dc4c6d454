// show: lower
// The C keeps the shape of the source, and needs few casts and parentheses.

enum Level { low, high };

struct Node {
    Node* next;
    unsigned char weight;
};

long total(const Node* first, int limit) {
    long sum = 0;
    for (const Node* node = first; node && limit-- > 0; node = node->next) {
        if (node->weight == 0)
            continue;
        else if (node->weight & 1 << 2)
            sum += 2 * (node->weight + 1);
        else
            sum -= node->weight;
    }
    return sum;
}

double classify(char letter, int (&counts)[3]) {
    int index = 0;
    do {
        switch (letter) {
        case 'a':
        case '\n': counts[index] += high; break;
        default: return counts[index] / 2.0;
        }
    } while (++index < 3);
    auto scaled = [index](double factor) { return index * factor; };
    return scaled(0.1);
}
