#include <algorithm>
#include <vector>
int main() {
    std::vector<int> ids;
    for (int id : {4, 8, 15}) ids.push_back(id);
    ids.erase(std::find(ids.begin(), ids.end(), 16)); // bug
}
