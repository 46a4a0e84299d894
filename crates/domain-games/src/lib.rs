//! Game trees and tic-tac-toe for statewalk.
