/* A list as a C programmer writes one in C++. */
#include <stdio.h>
#include <stdlib.h>
#include <assert.h>

#define FOREACH(p, list) for (Node *p = (list); p != NULL; p = p->next)

typedef struct Node {
    int value;
    struct Node *next;
} Node, *List;

void push(List &head, int value)
{
    List n = (List) malloc(sizeof(struct Node));
    assert(n && "out of memory");
    n->value = value, n->next = head;
    head = n;
}

static List reverse(List l, List done = NULL)
{
    if (!l) return done;
    List rest = l->next;
    l->next = done;
    return reverse(rest, l);
}

List merge(List a, List b)
{
    Node start = {0}, *tail = &start;
    while (a && b) {
        List &least = a->value <= b->value ? a : b;
        tail = tail->next = least;
        least = least->next;
    }
    tail->next = a ? a : b;
    return start.next;
}

List sort(List l)
{
    if (l == 0 || l->next == 0) return l;
    Node *slow = l, *fast = l->next;
    for (; fast && fast->next; slow = slow->next, fast = fast->next->next)
        ;
    List second = slow->next;
    slow->next = 0;
    return merge(sort(l), sort(second));
}

void remove_if(Node **link, int (*test)(int))
{
    while (Node *n = *link)
        if ((*test)(n->value)) { *link = n->next; free(n); }
        else link = &n->next;
}

int odd(int x) { return x & 1; }
int any(int) { return 1; }
void show(const char title[], List l) { fputs(title, stdout); FOREACH(p, l) printf(" %d", p->value); putchar('\n'); }

int main(int argc, char *argv[])
{
    List l = NULL;
    unsigned long seed = 7;
    for (int i = 0; i < 12; ++i) push(l, (int) ((seed = seed * 1103515245UL + 12345) >> 16 & 0177) - 40);
    show("made", l);
    show("reversed", l = reverse(l));
    show("sorted", l = sort(l));
    remove_if(&l, &odd);
    show("even", l);
    remove_if(&l, any);
    return l ? EXIT_FAILURE : EXIT_SUCCESS;
}
