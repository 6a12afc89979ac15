// The next node is read from one that has just been freed.
struct Node {
    Node *next;
    int value;
};

__global__ void drain(int *count) {
    Node *head = nullptr;
    for (int k = 0; k < 3; k++) head = new Node{head, k};
    *count = 0;
    while (head != nullptr && *count < 3) {
        delete head;
        head = head->next; // expect: use-after-free
        ++*count;
    }
}

int main() {
    int *d_count;
    cudaMalloc(&d_count, sizeof(int));
    drain<<<1, 1>>>(d_count);
    cudaDeviceSynchronize();
    cudaFree(d_count);
}
