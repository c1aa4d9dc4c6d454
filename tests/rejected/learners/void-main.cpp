void main() {} // error
