int main() { char name[8]; name = "Ann"; } // error
