// The first half of a counting sort: each item gets its bin, and its rank within that. sort_hits.comp is the second.
layout(std430, binding = BINS_BUFFER) buffer Counts { int counts[]; };
layout(std430, binding = RANKS_BUFFER) writeonly buffer Ranks { ivec4 ranks[]; };

// A group first counts the lowest bins among itself, since atomics on one address are slow.
shared int group_counts[QUEUE_GROUP_SIZE];

// All threads of a group must call it. A negative bin leaves the item out.
void add_to_bin(int place, int item, int bin) {
    int thread = int(gl_LocalInvocationIndex);
    bool is_low = bin >= 0 && bin < QUEUE_GROUP_SIZE;
    barrier();
    group_counts[thread] = 0;
    barrier();
    int rank = 0;
    if (is_low) {
        rank = atomicAdd(group_counts[bin], 1);
    } else if (bin >= 0) {
        rank = atomicAdd(counts[bin], 1);
    }
    barrier();
    if (group_counts[thread] > 0) group_counts[thread] = atomicAdd(counts[thread], group_counts[thread]);
    barrier();
    if (has_item()) ranks[place] = ivec4(item, bin, is_low ? rank + group_counts[bin] : rank, 0);
}
