int main() { int[] a = new int[3]; } // error
