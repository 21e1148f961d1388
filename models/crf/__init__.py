"""The layered chunk CRF of Wang, Shindo, Matsumoto and Watanabe (2021).

A token's hidden state is cut into m chunks h, and each label y has a vector v. At each of m levels
one linear-chain CRF, the same for all, gives a sequence of IOBES labels the score

    sum over t of  A[y(t-1), y(t)] + potential({h . v[y(t)] for the chunks h that token t has left})

and each token then gives up the chunk that suited its label best, so that the next level sees other
scores.

A sentence is read as if it had an O before and after it, and A[O, O] is 0. Padding is then just
more O, and no loop needs a mask. Tensors are [time, batch, ...] throughout.
"""
