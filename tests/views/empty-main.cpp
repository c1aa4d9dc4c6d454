// show: lower
int main() {}
