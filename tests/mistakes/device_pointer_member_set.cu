// The host fills in a member of a struct that lives on the device.
struct List {
    int size;
    int *items;
};

int main() {
    List *d_list;
    cudaMalloc(&d_list, sizeof(List));
    d_list->size = 10; // expect: device-pointer-on-host
    cudaFree(d_list);
}
