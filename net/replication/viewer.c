#include "net/replication/viewer.h"

void viewer_send_pieces(const match_viewer *viewer, transfer_sender *transfer) {
    net_message piece;
    while (transfer_next_piece(transfer, viewer->desc.max_message_bytes, &piece)) {
        viewer_send(viewer, &piece);
    }
}
