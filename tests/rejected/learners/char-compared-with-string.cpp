int main() { char c = 'y'; return c == "y"; } // error
